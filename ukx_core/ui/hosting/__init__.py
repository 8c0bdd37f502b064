"""Who is visiting, what they may do, and how much memory they may use."""
