//! File formats that Rockfall reads and writes: BDCFF, moves, PNG sheets and disk images.
