"""The Python host. Its odd name leaves the usual ones to users' modules."""
