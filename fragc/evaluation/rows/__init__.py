"""Reading anyone's data set as labelled rows."""
