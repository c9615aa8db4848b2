"""Makes the rows of a plan in this process, in local worker processes or on a Dask cluster."""
