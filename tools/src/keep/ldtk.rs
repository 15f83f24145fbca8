//! The rooms as a project that LDtk 1.5 can open. Most of this is what its schema requires.

use serde_json::{Value, json};

use super::tiles::LETTERS;
use super::{CLASSES, Class, ROOM_SIZE, ROOMS, Room, TILE};

// Every definition and level has a number of its own.
const TILESET: usize = 1;
const THINGS: usize = 2;
const GROUND: usize = 3;
const FIRST_ROOM: usize = 10;
/// A class's two fields have the numbers after its own.
const FIRST_CLASS: usize = 100;
const UIDS_A_CLASS: usize = 10;

const ROOM_PIXELS: [i32; 2] = [ROOM_SIZE[0] * TILE, ROOM_SIZE[1] * TILE];
const BACKGROUND: &str = "#1C1F2E";

fn iid(number: usize) -> String {
    format!("6b656570-0000-4000-8000-{number:012}")
}

/// All the members of some objects.
fn merged<const N: usize>(parts: [Value; N]) -> Value {
    let members = parts.into_iter().filter_map(|part| part.as_object().cloned()).flatten();
    members.collect()
}

pub fn project() -> Vec<u8> {
    let definitions = json!({
        "layers": [layer_definition(THINGS, "Things", "Entities"), layer_definition(GROUND, "Ground", "Tiles")],
        "entities": CLASSES.iter().enumerate().map(class_definition).collect::<Value>(),
        "tilesets": [tileset()], "enums": [], "externalEnums": [], "levelFields": [],
    });
    let project = merged([
        json!({
            "__header__": { "fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3" },
            "iid": iid(0), "dummyWorldIid": iid(1), "jsonVersion": "1.5.3", "appBuildId": 473_703, "nextUid": 1000,
            "identifierStyle": "Capitalize", "worldLayout": "GridVania",
            "worldGridWidth": ROOM_PIXELS[0], "worldGridHeight": ROOM_PIXELS[1],
            "defaultLevelWidth": ROOM_PIXELS[0], "defaultLevelHeight": ROOM_PIXELS[1],
            "defaultPivotX": 0.5, "defaultPivotY": 1, "defaultGridSize": TILE,
            "defaultEntityWidth": TILE, "defaultEntityHeight": TILE,
        }),
        json!({
            "bgColor": BACKGROUND, "defaultLevelBgColor": BACKGROUND, "minifyJson": true,
            "externalLevels": false, "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None",
            "exportLevelBg": true, "backupOnSave": false, "backupLimit": 10, "levelNamePattern": "Room_%idx",
            "customCommands": [], "flags": [], "toc": [], "worlds": [], "defs": definitions,
            "levels": ROOMS.iter().enumerate().map(level).collect::<Value>(),
        }),
    ]);
    format!("{project}\n").into_bytes()
}

fn tileset() -> Value {
    let described = LETTERS.iter().enumerate().filter(|(_, (_, data))| !data.is_empty());
    json!({
        "uid": TILESET, "identifier": "Stone", "relPath": "tiles.png", "tileGridSize": TILE,
        "__cWid": LETTERS.len(), "__cHei": 1, "pxWid": TILE * LETTERS.len() as i32, "pxHei": TILE,
        "spacing": 0, "padding": 0, "tags": [], "enumTags": [], "savedSelections": [],
        "customData": described.map(|(id, (_, data))| json!({ "tileId": id, "data": data })).collect::<Value>(),
    })
}

fn layer_definition(uid: usize, name: &str, kind: &str) -> Value {
    json!({
        "uid": uid, "identifier": name, "__type": kind, "type": kind, "gridSize": TILE,
        "tilesetDefUid": (uid == GROUND).then_some(TILESET), "guideGridWid": 0, "guideGridHei": 0,
        "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": true,
        "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0,
        "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [],
        "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "intGridValues": [],
        "intGridValuesGroups": [], "autoRuleGroups": [], "tilePivotX": 0, "tilePivotY": 0,
    })
}

fn class_definition((number, class): (usize, &Class)) -> Value {
    let uid = FIRST_CLASS + number * UIDS_A_CLASS;
    let fields =
        [field_definition(uid + 1, "speed", false), field_definition(uid + 2, "route", true)];
    json!({
        "uid": uid, "identifier": class.name, "width": class.size[0], "height": class.size[1],
        "color": class.color, "pivotX": 0.5, "pivotY": 1, "tags": [], "exportToToc": false,
        "allowOutOfBounds": false, "resizableX": true, "resizableY": true, "keepAspectRatio": false,
        "tileOpacity": 1, "fillOpacity": 1, "lineOpacity": 1, "hollow": false, "renderMode": "Rectangle",
        "showName": true, "tileRenderMode": "FitInside", "nineSliceBorders": [], "maxCount": 0,
        "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
        "fieldDefs": if class.route.is_some() { &fields[..] } else { &[] },
    })
}

fn field_definition(uid: usize, name: &str, is_path: bool) -> Value {
    let [kind, inner_kind, display] = if is_path {
        ["Array<Point>", "F_Point", "PointPath"]
    } else {
        ["Float", "F_Float", "NameAndValue"]
    };
    json!({
        "uid": uid, "identifier": name, "__type": kind, "type": inner_kind, "isArray": is_path,
        "canBeNull": false, "editorDisplayMode": display, "editorDisplayScale": 1, "editorDisplayPos": "Above",
        "editorLinkStyle": "StraightArrow", "editorAlwaysShow": false, "editorShowInWorld": true,
        "editorCutLongValues": true, "useForSmartColor": false, "exportToToc": false, "searchable": false,
        "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "OnlySame",
        "allowedRefTags": [],
    })
}

fn level((number, room): (usize, &Room)) -> Value {
    let uid = FIRST_ROOM + number;
    let cells = (0..).zip(room.rows).flat_map(|(row, line)| {
        (0..).zip(line.chars()).map(move |(column, letter)| ([column, row], letter))
    });
    let entities = cells.clone().filter_map(|(cell, letter)| entity(uid, cell, letter));
    let things = layer(
        uid,
        THINGS,
        json!({ "__identifier": "Things", "__type": "Entities", "entityInstances": entities.collect::<Value>() }),
    );
    let ground = layer(
        uid,
        GROUND,
        json!({
            "__identifier": "Ground", "__type": "Tiles", "__tilesetDefUid": TILESET, "__tilesetRelPath": "tiles.png",
            "gridTiles": cells.map(tile).collect::<Value>(),
        }),
    );
    json!({
        "uid": uid, "iid": iid(uid), "identifier": room.name, "worldDepth": 0,
        "worldX": room.place[0] * ROOM_PIXELS[0], "worldY": room.place[1] * ROOM_PIXELS[1],
        "pxWid": ROOM_PIXELS[0], "pxHei": ROOM_PIXELS[1], "__bgColor": BACKGROUND, "__smartColor": "#FFFFFF",
        "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "fieldInstances": [], "__neighbours": [],
        "layerInstances": [things, ground],
    })
}

fn layer(level: usize, definition: usize, content: Value) -> Value {
    let shared = json!({
        "iid": iid(level * 100 + definition), "levelId": level, "layerDefUid": definition,
        "__cWid": ROOM_SIZE[0], "__cHei": ROOM_SIZE[1], "__gridSize": TILE, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "seed": 0,
        "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
    });
    merged([shared, content])
}

/// An entity has the last tile, the background, behind it.
fn tile(([column, row], letter): ([i32; 2], char)) -> Value {
    let id =
        LETTERS.iter().position(|&(known, _)| known == letter).unwrap_or(LETTERS.len() - 1) as i32;
    json!({ "px": [column * TILE, row * TILE], "src": [id * TILE, 0], "f": 0, "t": id, "d": [row * ROOM_SIZE[0] + column], "a": 1 })
}

fn entity(level: usize, [column, row]: [i32; 2], letter: char) -> Option<Value> {
    let (number, class) = CLASSES.iter().enumerate().find(|(_, class)| class.letter == letter)?;
    let uid = FIRST_CLASS + number * UIDS_A_CLASS;
    let fields = class.route.into_iter().flat_map(|(speed, [x, y])| {
        [
            json!({ "defUid": uid + 1, "__identifier": "speed", "__type": "Float", "__value": speed,
                "realEditorValues": [{ "id": "V_Float", "params": [speed] }] }),
            json!({ "defUid": uid + 2, "__identifier": "route", "__type": "Array<Point>", "__value": [{ "cx": x, "cy": y }],
                "realEditorValues": [{ "id": "V_String", "params": [format!("{x},{y}")] }] }),
        ]
    });
    Some(json!({
        "iid": iid(level * 100_000 + (row * ROOM_SIZE[0] + column) as usize), "defUid": uid,
        "__identifier": class.name, "__grid": [column, row], "__pivot": [0.5, 1], "__tags": [],
        "__smartColor": class.color, "width": class.size[0], "height": class.size[1],
        "px": [column * TILE + TILE / 2, (row + 1) * TILE], "fieldInstances": fields.collect::<Value>(),
    }))
}
