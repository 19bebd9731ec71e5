"""The way of a request to one of a worker's few threads, and of its reply back.

A thread only ever computes. Whatever waits, for a sender, a reader or a turn, waits in the loop.
"""
