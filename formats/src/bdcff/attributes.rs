//! What BDCFF's attributes default to, and which elements each concerns. The facts are those of GDash, the
//! editor that nearly all cave files come from.

#[derive(Clone, Copy)]
pub(super) struct Attribute {
    pub name: &'static str,
    pub default: &'static str,
    /// Its values are one for each level, rather than different things.
    pub per_level: bool,
    /// It changes play in a cave that holds an element whose name begins with one of these words.
    pub concerns: &'static str,
}

pub(super) fn find(name: &str) -> Option<&'static Attribute> {
    ATTRIBUTES.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
}

/// Whether it is about looks, sounds, menus or authorship.
pub(super) fn is_cosmetic(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".sound")
        || name.contains("lookslike")
        || COSMETIC.split_whitespace().any(|known| known == name)
}

const COSMETIC: &str = "name description author date www difficulty story remark version caves charset fontset \
    titlescreen titlescreenscroll titlescreendirection selectable activeguyisfirst colors statplayed statplayedsuccessfully \
    statbesttime statmostdiamonds stathighestscore";

/// Today's name for an effect.
pub(super) fn effect_name(name: &str) -> Option<&'static str> {
    let old = [
        ("BOUNCING_BOULDER", "BOULDERbouncingeffect"),
        ("STARTING_FALING_DIAMOND", "DIAMONDfallingeffect"),
        ("DIRT", "DIRTLOOKSLIKEeffect"),
        ("HEXPANDING_WALL", "EXPANDINGWALLLOOKSLIKEeffect"),
    ];
    old.into_iter().find(|(old, _)| old.eq_ignore_ascii_case(name)).map(|(_, new)| new)
}

/// The attributes that `Engine=` stands for, in groups.
pub(super) fn engine(name: &str) -> Option<&'static [&'static str]> {
    const ALL: &str =
        "PALTiming=true, BorderProperties.lineshift=true, BorderProperties.objectwraparound=true";
    const EARLY: &str = "IntermissionProperties.instantlife=true, IntermissionProperties.rewardlife=false, \
        MagicWallProperties.convertamoeba=false, ActiveGuyIsFirst=false";
    const KIT: &str = "AmoebaProperties.immediately=false, CaveScheduling=plck";
    const LATE: &str = "AmoebaProperties.waitforhatching=true, MagicWallProperties.waitforhatching=true, \
        ShortExplosions=false, AMOEBADIAMONDeffect=DIAMONDBIRTH1, DummyProperties.diamondcollector=true, \
        DummyProperties.penalty=true";
    const FIRST: &str = "EnemyDirectionProperties.changeathatching=true, DIRTLOOKSLIKEeffect=DIRT2";
    const CRAZY: &str = "MagicWallProperties.zeroisinfinite=false";
    const DREAM: &str = "CaveScheduling=crdr7, WaterProperties.doesnotflowdown=true, SkeletonsWorthDiamonds=1, \
        GravityAffectsAll=false";
    Some(match name.to_ascii_lowercase().as_str() {
        "bd1" => {
            &[ALL, EARLY, "CaveScheduling=bd1, CaveDelay=12 6 3 1 0, MagicWallProperties.breakscan=true"]
        }
        "bd2" => &[ALL, EARLY, "CaveScheduling=bd2, CaveDelay=9 8 7 6 6, AmoebaProperties.immediately=false"],
        "plck" => &[ALL, EARLY, KIT, "BorderProperties.scan=false"],
        "1stb" => &[ALL, LATE, KIT, FIRST],
        "crli" => &[ALL, LATE, KIT, CRAZY],
        "crdr" => &[ALL, LATE, KIT, CRAZY, DREAM],
        _ => return None,
    })
}

/// In every cave.
pub(super) const ANY: &str = "*";
/// In none: the reader deals with it, or it only refines another attribute.
const NONE: &str = "";
const PLAYER: &str = "INBOX GUY";
const BOULDERS: &str = "BOULDER AMOEBA MAGICWALL";
const DIAMONDS: &str = "DIAMOND BUTTERFLY A_BUTTERFLY AMOEBA MAGICWALL";
const FLIES: &str = "FIREFLY BUTTERFLY A_FIREFLY A_BUTTERFLY STONEFLY DRAGONFLY";
const BLASTS: &str = "INBOX GUY FIREFLY A_FIREFLY DRAGONFLY EXPLOSION";

const fn one(name: &'static str, default: &'static str, concerns: &'static str) -> Attribute {
    Attribute { name, default, per_level: false, concerns }
}

const fn levels(name: &'static str, default: &'static str, concerns: &'static str) -> Attribute {
    Attribute { name, default, per_level: true, concerns }
}

pub(super) const ATTRIBUTES: &[Attribute] = &[
    one("Levels", "1", NONE),
    one("Engine", "", NONE),
    one("Size", "40 22", NONE),
    one("InitialFill", "DIRT", NONE),
    one("InitialBorder", "STEELWALL", NONE),
    one("RandomFill", "DIRT 0 DIRT 0 DIRT 0 DIRT 0", NONE),
    levels("RandSeed", "0 1 2 3 4", NONE),
    one("BorderProperties.objectwraparound", "false", NONE),
    one("BorderProperties.lineshift", "false", ANY),
    one("BorderProperties.scan", "true", ANY),
    one("Selectable", "true", NONE),
    one("ActiveGuyIsFirst", "true", NONE),
    one("DIRTLOOKSLIKEeffect", "DIRT", NONE),
    one("EXPANDINGWALLLOOKSLIKEeffect", "WALL", NONE),
    one("AMOEBA2LOOKSLIKEeffect", "AMOEBA2", NONE),
    one("Lives", "3 9", ANY),
    one("BonusLife", "500", ANY),
    one("Intermission", "false", ANY),
    one("IntermissionProperties.instantlife", "false", ANY),
    one("IntermissionProperties.rewardlife", "true", ANY),
    one("CaveScheduling", "ms", ANY),
    one("BD1Scheduling", "false", NONE),
    one("PALTiming", "false", ANY),
    levels("FrameTime", "180 160 140 120 120", ANY),
    levels("CaveDelay", "0", ANY),
    levels("CaveTime", "999", ANY),
    one("CaveMaxTime", "999", "CLOCK"),
    levels("TimeValue", "1 2 3 4 5", PLAYER),
    levels("HatchingDelay", "21", "INBOX"),
    levels("HatchingTime", "2", "INBOX"),
    levels("DiamondsRequired", "10", "OUTBOX HIDDENOUTBOX"),
    one("DiamondValue", "0 0", DIAMONDS),
    one("DiagonalMovement", "false", PLAYER),
    one("SnapEffect", "SPACE", PLAYER),
    one("SnapExplosions", "false", PLAYER),
    one("PushingBoulderProb", "0.25 1", BOULDERS),
    one("BOULDERfallingeffect", "BOULDERf", BOULDERS),
    one("BOULDERbouncingeffect", "BOULDER", BOULDERS),
    one("DIAMONDfallingeffect", "DIAMONDf", DIAMONDS),
    one("DIAMONDbouncingeffect", "DIAMOND", DIAMONDS),
    one("Gravitation", "down", ANY),
    one("GravityAffectsAll", "true", "GRAVITY_SWITCH"),
    one("GravitationSwitchActive", "false", "GRAVITY_SWITCH"),
    one("GravitationChangeDelay", "10", "GRAVITY_SWITCH"),
    one("ShortExplosions", "true", ANY),
    one("EXPLOSIONEffect", "SPACE", BLASTS),
    one("EXPLOSION3S", "EXPLOSION4", BLASTS),
    one("DIAMONDBIRTHEffect", "DIAMOND", "BUTTERFLY A_BUTTERFLY DIAMONDBIRTH"),
    one("BOMBEXPLOSIONeffect", "WALL", "BOMB IGNITEDBOMB"),
    one("NITROEXPLOSIONeffect", "SPACE", "NITRO"),
    one("FireflyExplodeTo", "EXPLOSION1", "FIREFLY"),
    one("ButterflyExplodeTo", "DIAMONDBIRTH1", "BUTTERFLY"),
    one("AltFireflyExplodeTo", "EXPLOSION1", "A_FIREFLY"),
    one("AltButterflyExplodeTo", "DIAMONDBIRTH1", "A_BUTTERFLY"),
    one("StoneflyExplodeTo", "BOULDERBIRTH1", "STONEFLY"),
    one("DragonflyExplodeTo", "EXPLOSION1", "DRAGONFLY"),
    one("EnemyDirectionProperties.startbackwards", "false", FLIES),
    one("EnemyDirectionProperties.time", "0", FLIES),
    one("EnemyDirectionProperties.changeathatching", "false", NONE),
    // Without it, the limit is 200 cells whatever the cave's size.
    levels("AmoebaThreshold", "0.2273", "AMOEBA"),
    levels("AmoebaTime", "999", "AMOEBA"),
    one("AmoebaGrowthProb", "0.03125 0.25", "AMOEBA"),
    one("AmoebaProperties.immediately", "true", "AMOEBA"),
    one("AmoebaProperties.waitforhatching", "false", "AMOEBA"),
    one("AMOEBABOULDEReffect", "BOULDER", "AMOEBA"),
    one("AMOEBADIAMONDeffect", "DIAMOND", "AMOEBA"),
    levels("Amoeba2Threshold", "0.2273", "AMOEBA2"),
    levels("Amoeba2Time", "999", "AMOEBA2"),
    one("Amoeba2GrowthProb", "0.03125 0.25", "AMOEBA2"),
    one("Amoeba2Properties.explode", "true", "AMOEBA2"),
    one("AMOEBA2EXPLOSIONeffect", "SPACE", "AMOEBA2"),
    one("AMOEBA2BOULDEReffect", "BOULDER", "AMOEBA2"),
    one("AMOEBA2DIAMONDeffect", "DIAMOND", "AMOEBA2"),
    levels("MagicWallTime", "999", "MAGICWALL"),
    one("MagicWallProperties", "BOULDERf DIAMONDf", "MAGICWALL"),
    one("MagicWallProperties.zeroisinfinite", "true", NONE),
    one("MagicWallProperties.waitforhatching", "false", "MAGICWALL"),
    one("MagicWallProperties.convertamoeba", "true", "MAGICWALL"),
    one("MagicWallProperties.breakscan", "false", "MAGICWALL"),
    one("MagicWallProperties.megastoneto", "NITROf", "MEGABOULDER"),
    one("MagicWallProperties.nitropackto", "MEGABOULDERf", "NITRO"),
    one("MagicWallProperties.nutto", "NUTf", "NUT"),
    one("MagicWallProperties.flyingstoneto", "FLYINGDIAMONDf", "FLYINGBOULDER"),
    one("MagicWallProperties.flyingdiamondto", "FLYINGBOULDERf", "FLYINGDIAMOND"),
    levels("SlimePermeability", "1", "SLIME"),
    levels("SlimePermeabilityC64", "0", "SLIME"),
    levels("SlimePredictableC64.seed", "-1", NONE),
    one("SlimeProperties", "DIAMOND DIAMONDf BOULDER BOULDERf NUT NUTf", "SLIME"),
    one("ExpandingWallDirection.changed", "false", "HEXPANDING VEXPANDING"),
    one("AcidProperties", "DIRT 0.03125", "ACID"),
    one("ACIDEffect", "EXPLOSION3", "ACID"),
    one("BiterProperties", "0 DIAMOND", "BITER"),
    one("BladderProperties", "DUMMY", "BLADDER"),
    levels("BonusTime", "30", "CLOCK BLADDER"),
    levels("PenaltyTime", "30", "DUMMY TIMEPENALTY"),
    one("DummyProperties.diamondcollector", "false", "DUMMY"),
    one("DummyProperties.penalty", "false", "DUMMY"),
    one("DummyProperties.destructable", "true", "DUMMY"),
    one("DummyProperties.alwayskillsplayer", "false", "DUMMY"),
    one("PushingMegaStonesAfterSweet", "false", "MEGABOULDER"),
    one("RocketLauncher.infinite", "false", "ROCKET GUYROCKET"),
    one("PneumaticHammer.frames", "5", "PNEUMATIC"),
    one("PneumaticHammer.wallsreappear", "false", "PNEUMATIC"),
    one("PneumaticHammer.wallsreappearframes", "100", "PNEUMATIC"),
    one("ReplicatorActive", "true", "REPLICATOR"),
    one("ReplicatorDelayFrame", "4", "REPLICATOR"),
    one("ConveyorBeltActive", "true", "CONVEYOR"),
    one("ConveyorBeltDirection.changed", "false", "CONVEYOR"),
    one("WaterProperties.doesnotflowdown", "false", "WATER"),
    one("Nut.whencrushed", "NUTCRACK1", "NUT"),
    one("SkeletonsForPot", "5", "POT"),
    one("SkeletonsWorthDiamonds", "0", "SKELETON"),
];
