"""Reads cases from sheets as people save them. No Django."""
