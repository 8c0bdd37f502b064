"""The ranking methods, one file each. Private."""
