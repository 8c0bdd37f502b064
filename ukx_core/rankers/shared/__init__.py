"""What every family of rankers builds on."""
