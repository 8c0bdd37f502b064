"""The rankers, in a folder for each family, and the public interface that they are written on."""
