"""What each dialog does: a function of the same name takes a `Click`, and may return a message."""
