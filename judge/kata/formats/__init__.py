"""Readers of tests, ours and other judges'. All give the same `Problem`; start at `detect`."""
