"""Trains and exports the compact DeltaMed model."""
