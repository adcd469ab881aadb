"""The orders of Spruance Leader on a table."""
