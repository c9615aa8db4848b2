"""The tasks "sat" and "solve": can these sentences all be true, and in what world?"""
