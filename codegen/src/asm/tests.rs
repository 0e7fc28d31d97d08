use super::*;

fn build(text: &str) -> Result<Image, Error> {
    assemble(
        &[Source::new("test.s", text)],
        &MemoryMap { main: 0x1000..0xD000, basic_line: false, ..Default::default() },
    )
}

#[track_caller]
fn bytes(text: &str) -> Vec<u8> {
    build(text).unwrap_or_else(|error| panic!("{error}")).prg[2..].to_vec()
}

#[test]
fn the_table_has_each_documented_opcode_once() {
    let codes: std::collections::BTreeSet<_> = Opcode::all().map(|opcode| opcode.code).collect();
    assert_eq!((codes.len(), Opcode::all().count()), (151, 151));
    assert!(Opcode::all().all(|opcode| Opcode::find(opcode.mnemonic, opcode.mode) == Some(opcode)));
}

#[test]
fn zero_page_is_chosen_for_forward_references() {
    let text =
        "lda cell\nlda a:cell\nlda cell,y\nldx cell,y\nlda cell+254\n.segment \"ZEROPAGE\"\ncell: .res 1";
    assert_eq!(bytes(text), [0xA5, 2, 0xAD, 2, 0, 0xB9, 2, 0, 0xB6, 2, 0xAD, 0, 1]);
}

#[test]
fn a_branch_relaxes_exactly_when_it_cannot_reach() {
    assert_eq!(bytes("beq end\n.res 127\nend:")[..2], [0xF0, 127]);
    assert_eq!(bytes("beq end\n.res 128\nend:")[..5], [0xD0, 3, 0x4C, 0x85, 0x10]);
    assert_eq!(bytes("top: .res 126\nbcc top")[126..], [0x90, 0x80]);
    assert_eq!(bytes("top: .res 127\nbcc top")[127..], [0xB0, 3, 0x4C, 0x00, 0x10]);
}

#[test]
fn a_long_chain_of_branches_settles() {
    // Each branch is pushed out of reach by the growth of the next.
    let link = |n: usize| format!("beq t{}\nt{n}: .res 125\n", n + 1);
    let text = (0..200).map(link).collect::<String>() + ".res 3\nt200:";
    let image = build(&text).unwrap();
    assert_eq!(image.prg.len(), 2 + 200 * 130 + 3);
}

#[test]
fn local_labels_stay_apart() {
    let text = ".macro wait\n.local again\nagain: bne again\n.endmacro
        one: @loop = 1\nwait\nwait\ntwo:\n@loop: beq @loop\n: bcc :+\nbcs :-\n:";
    assert_eq!(bytes(text), [0xD0, 0xFE, 0xD0, 0xFE, 0xF0, 0xFE, 0x90, 2, 0xB0, 0xFC]);
}

#[test]
fn conditions_see_constants_of_later_sources() {
    let first = ".if MODE = 1\n.byte 1\n.elseif MODE = 2\n.repeat 3, n\n.byte n * MODE\n.endrepeat\n.else\n.byte 9\n.endif";
    let sources = [Source::new("a", first), Source::new("b", "MODE = HALF * 2\nHALF = 1\nstart:")];
    assert_eq!(assemble(&sources, &MemoryMap::default()).unwrap().prg[14..], [0, 2, 4]);
}

#[test]
fn operators_bind_as_in_ca65() {
    assert_eq!(bytes(".byte 1 + 2 << 3, 1 | 6 & 3, <$1234 + 1, !0 = 5"), [17, 3, 0x35, 1]);
}

#[test]
fn the_basic_line_follows_the_entry_point() {
    let prg = |text| assemble(&[Source::new("a", text)], &MemoryMap::default()).unwrap().prg;
    assert_eq!(prg("start: rts"), b"\x01\x08\x0B\x08\x0A\x00\x9E2061\0\0\0\x60");
    assert_eq!(prg(".res 8000\nstart: rts")[..15], *b"\x01\x08\x0C\x08\x0A\x00\x9E10062\0\0\0");
}

#[test]
fn segments_are_placed_and_aligned() {
    let text = ".segment \"BSS\"\n.align 256\nb: .res 2\n.segment \"DATA\"\nd: .byte 2\n.segment \"HIGH\"\nh: .res 9\n.segment \"CODE\"\nc: nop\n.align 4, 7";
    let image = build(text).unwrap();
    assert_eq!(image.prg[2..], [0xEA, 7, 7, 7, 2]);
    assert_eq!(image.segment(Segment::Bss), 0x1005..0x1102);
    assert_eq!(image.vice_labels(), "al C:1000 .c\nal C:1004 .d\nal C:1100 .b\nal C:e000 .h\n");
    assert_eq!(image.lines[0], Line { address: 0x1000, length: 1, source: 0, line: 9 });
}

#[test]
fn faults_are_named_and_located() {
    let deep = format!("lda #{}1", "(".repeat(5000));
    let long = format!("lda #0{}", "+0".repeat(5000));
    let cases = [
        "jmp ($10FF)",
        "lda nowhere",
        "lda #256",
        "lda ($100),y",
        "lda (2),x",
        "stx $1234,x",
        "lax 2",
        "one: nop\none: nop",
        "ONE = TWO\nTWO = ONE",
        ".segment \"BSS\"\nnop",
        ".assert * = 0, error, \"misplaced\"",
        ".if 1\nnop",
        ".endif",
        "top: .if top\n.endif",
        ".byte 1 / 0",
        ".byte \"é\"",
        "top: .res end - top + 1\nend:",
        ".macro again\nagain\n.endmacro\nagain",
        ".repeat 9999\n.repeat 9999\n.endrepeat\n.endrepeat",
        ".segment \"ZEROPAGE\"\n.res 255",
        ".res 30000\n.segment \"BSS\"\n.res 20000",
        &deep,
        &long,
    ];
    let errors = cases.map(|text| build(text).expect_err(text).to_string());
    insta::assert_snapshot!(errors.join("\n"));
}
