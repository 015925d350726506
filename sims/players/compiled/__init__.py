"""The kernels that choose moves. They read only what the seat to move can see."""
