"""Deadlines, pauses and seats, and what happens when their time comes."""
