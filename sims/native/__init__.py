"""What the kernels are written in: structs, bitboards and the compiler. No rule of the game is here."""
