"""The values that the stages pass on. None is changed once it is made."""
