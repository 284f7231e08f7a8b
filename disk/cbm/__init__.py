"""Commodore disks and tapes."""
