//! A compiler for cellular-automaton games on the Commodore 64.
