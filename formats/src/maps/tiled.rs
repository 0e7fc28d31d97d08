//! Tiled's maps (`.tmx`): the visible tile layers and tile objects, from the bottom up. No tile set is opened.

use super::{Fault, Grid, MAX_FILE_CELLS, Map, Mark, Property, check_size};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::{Document, Node, ParsingOptions};
use std::io::Read;
use std::ops::Range;

/// The top four bits of a tile's number say how it is flipped, which changes only its picture.
const TILE_BITS: u32 = 0x0FFF_FFFF;

pub fn read(text: &str) -> Result<Map, Fault> {
    // Old versions of Tiled write a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let line = super::lines(text).get(error.pos().row as usize - 1).map_or(0..0, |line| line.at());
        Fault::new(line, format!("this is not a whole Tiled map: {error}"))
    })?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(Fault::new(tag(root), "this is not a Tiled map").hint("one begins with `<map`"));
    }
    let mut warnings = Vec::new();
    let grid = grid(root, &mut warnings);
    let lists = root.children().filter(|node| node.has_tag_name("properties"));
    let property = |node: Node| {
        let value = node.attribute("value").or(node.text()).unwrap_or("");
        Some(Property { name: node.attribute("name")?.into(), value: value.into(), at: tag(node) })
    };
    let (names, properties): (Vec<_>, _) =
        lists.flat_map(|list| list.children()).filter_map(property).partition(|it| it.name == "name");
    let name = names.first().map_or("", |name| &name.value);
    Ok(Map { properties, warnings, ..Map::new(name, tag(root), grid) })
}

/// The bytes of a node's `<` and name.
fn tag(node: Node) -> Range<usize> {
    let text = &node.document().input_text()[node.range()];
    let length = text.find(|letter: char| letter.is_whitespace() || letter == '>').unwrap_or(text.len());
    node.range().start..node.range().start + length
}

fn number<T: std::str::FromStr>(node: Node, name: &str) -> Result<T, Fault> {
    let value = node.attribute(name).and_then(|value| value.trim().parse().ok());
    value.ok_or_else(|| Fault::new(tag(node), format!("this needs a number as its `{name}`")))
}

fn grid(root: Node, warnings: &mut Vec<Fault>) -> Result<Grid, Fault> {
    if let Some(other) =
        root.attribute("orientation").filter(|kind| !matches!(*kind, "orthogonal" | "isometric"))
    {
        return Err(Fault::new(tag(root), format!("its cells are {other}, not square")));
    }
    if root.attribute("infinite") == Some("1") {
        return Err(Fault::new(tag(root), "it is infinite").hint("clear Infinite in Tiled's Map Properties"));
    }
    let mut grid = Grid { width: number(root, "width")?, height: number(root, "height")?, ..Grid::default() };
    check_size(grid.width, grid.height, &tag(root))?;
    // A tile set holds objects too, as its tiles' shapes.
    let is_shown = |node: &Node| {
        node.ancestors()
            .all(|outer| outer.attribute("visible") != Some("0") && !outer.has_tag_name("tileset"))
    };
    let drawn = root.descendants().filter(|node| node.has_tag_name("layer") || node.has_tag_name("object"));
    for node in drawn.filter(is_shown) {
        let placed = if node.has_tag_name("layer") {
            let tiles = tiles(node, grid.width * grid.height)?.into_iter().enumerate();
            tiles.map(|(at, tile)| (at % grid.width, at / grid.width, tile)).collect()
        } else {
            Vec::from_iter(object(root, node, &grid).map_err(|warning| warnings.push(warning)))
        };
        let at = tag(node);
        for (x, y, tile) in placed {
            if let Some(number) = (tile & TILE_BITS).checked_sub(1) {
                grid.marks.push(Mark { x, y, letter: None, number: Some(number), at: at.clone() });
            }
        }
        if grid.marks.len() > MAX_FILE_CELLS {
            return Err(Fault::new(at, "it has too many layers"));
        }
    }
    Ok(grid)
}

/// The cell under the middle of a tile object, and its tile. The error is why it is left out.
fn object(root: Node, node: Node, grid: &Grid) -> Result<(usize, usize, u32), Fault> {
    let left_out = |why: &str| Fault::new(tag(node), format!("this object is left out: {why}"));
    let tile = number(node, "gid")
        .map_err(|_| left_out("it is no tile").hint("hide its layer, or use Insert Tile"))?;
    // An object's place is its bottom left corner, in pixels.
    let x = number::<f64>(node, "x")? / number::<f64>(root, "tilewidth")? + 0.5;
    let y = number::<f64>(node, "y")? / number::<f64>(root, "tileheight")? - 0.5;
    if root.attribute("orientation") == Some("isometric") {
        return Err(left_out("the map is isometric").hint("draw it on a tile layer"));
    }
    if !(0.0..grid.width as f64).contains(&x) || !(0.0..grid.height as f64).contains(&y) {
        return Err(left_out("it lies outside the map"));
    }
    Ok((x as usize, y as usize, tile))
}

/// A layer's tiles in scan order, counted from 1.
fn tiles(layer: Node, count: usize) -> Result<Vec<u32>, Fault> {
    let data = layer.children().find(|node| node.has_tag_name("data"));
    let data = data.ok_or_else(|| Fault::new(tag(layer), "this layer has no `data`"))?;
    let damaged = || Fault::new(tag(data), "this layer's data is damaged");
    let text: String = data.text().unwrap_or("").split_whitespace().collect();
    let tiles: Vec<u32> = match data.attribute("encoding") {
        Some("csv") => text.split(',').map(str::parse).collect::<Result<_, _>>().map_err(|_| damaged())?,
        Some("base64") => {
            let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|_| damaged())?;
            let mut bytes = Vec::new();
            unpacker(data, &packed)?
                .take(4 * count as u64 + 4)
                .read_to_end(&mut bytes)
                .map_err(|_| damaged())?;
            bytes.as_chunks().0.iter().map(|tile| u32::from_le_bytes(*tile)).collect()
        }
        Some(_) => return Err(damaged()),
        None => {
            let tile = |node: Node| node.attribute("gid").unwrap_or("0").parse().map_err(|_| damaged());
            data.children().filter(Node::is_element).map(tile).collect::<Result<_, _>>()?
        }
    };
    if tiles.len() != count {
        return Err(Fault::new(tag(data), format!("this layer does not have the map's {count} cells")));
    }
    Ok(tiles)
}

fn unpacker<'a>(data: Node, packed: &'a [u8]) -> Result<Box<dyn Read + 'a>, Fault> {
    match data.attribute("compression") {
        None | Some("") => Ok(Box::new(packed)),
        Some("zlib") => Ok(Box::new(ZlibDecoder::new(packed))),
        Some("gzip") => Ok(Box::new(GzDecoder::new(packed))),
        Some(other) => Err(Fault::new(tag(data), format!("this layer is packed with {other}"))
            .hint("choose CSV as the Tile Layer Format in Tiled's Map Properties")),
    }
}
