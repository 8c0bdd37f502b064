"""Learn the weights of `fusion` from marked documents. Private."""
