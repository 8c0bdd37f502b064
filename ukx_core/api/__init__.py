"""The code behind the public names. `ukx_core` imports each module on first use."""
