"""Unpacking gzip, zip and LhA archives."""
