//! The 6502 assembly that Rockfall links with a game.
