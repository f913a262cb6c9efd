// The map's things, as encounters/maps/feed.py sends them. Lengths are in squares.

type Point = number[]; // x, y
type Line = number[]; // x, y of each of its points
type Box = number[]; // left, top, right, bottom
type Runs = number[]; // a set of squares or cells: so many out, so many in, in reading order

type Picture = { url: string; pixels: Point; left: number; top: number; width: number; height: number };
type Scene = { id: string; columns: number; rows: number; grid: boolean; scale: number; unit: string; hexes: "" | "rows" | "columns"; fog: string; lighting: string; live: boolean; picture?: Picture };
type Fog = { seen: Runs; lit?: Runs }; // in cells
type KnownGround = { kind: "ground"; id: string; top: number; known: Runs }; // a band of cells, from the row `top`
type KnownWalls = { kind: "walls"; id: string; unit: number; steps: number[]; lines?: Line[] };
type Light = { kind: "light"; id: string; at: Point; radius: number };
type Stairs = { kind: "stairs"; id: string; at: Point; name: string; hidden: boolean };
type Pin = { kind: "pin"; id: string; at: Point; label: string; name: string; handout: string; heading: string; shown: boolean };
type Token = { kind: "token"; id: string; at: Point; size: number; name: string; emblem: string; side: "party" | "foes" | "prop" }
  & Partial<{ character: string; portrait: string; number: string; health: string; bar: number[]; conditions: string[] }>
  & Partial<Record<"mine" | "turn" | "priced" | "hidden" | "unknown" | "down" | "out" | "pile" | "burning", boolean>>;
type Door = { kind: "door"; id: string; sort: "door" | "secret" | "window"; name: string; line: Line; open?: boolean; locked?: boolean };
type Figure = { shape: "stroke" | "label" | "circle" | "mark"; text?: string; radius?: number };
type Sketch = Figure & { points: Line };
type Drawing = Figure & { kind: "drawing"; id: string; lines: Line[]; colour: string; hidden: boolean; mine: boolean };
type Kinds = { token: Token; door: Door; drawing: Drawing; ground: KnownGround; walls: KnownWalls; light: Light; stairs: Stairs; pin: Pin };
type Thing = Kinds[keyof Kinds];

/** A scene has one of each of these, under its name. Everything else is under its id. */
type Singles = { scene?: Scene; fog?: Fog; fight?: { characters: string[] }; absent?: { characters: string[]; label?: string } };
type Things = Singles & Record<string, Thing>;
type MapChanges = { reset?: true; set: Things; drop: string[]; left?: number };
type Band = { squares: Runs; edges: Line[]; cost: string; mark: Point }; // what one more move reaches
type Spots = Record<string, Point | null>; // of dragged tokens, with null once a drag ends
type Cue = [character: string, sort: "harm" | "heal" | "miss", amount: number];
type Ping = { at: Point; name: string; scene?: string };

// The browser's own
type BattleMap = import("./map.js").BattleMap;
type Moving = import("./moving.js").Moving;
type Shot = { zoom: number; middle: Point }; // what the camera shows
type Painted = { token: Token; at: Point; first?: boolean };
type Pen = CanvasRenderingContext2D;
type Paint = (pen: Pen) => void;
type Press = { altKey?: boolean; shiftKey?: boolean; pointerType?: string; target?: HTMLElement & { value?: string } };
type Step = (at: Point, press: Press) => unknown;
/** What a tool does with the rest of a press. With no `move`, a drag pans. */
type Stroke = Partial<Record<"move" | "end" | "tap" | "cancel", Step>> & { cancel?: () => void };
type Tool = (map: BattleMap, at: Point, press: Press) => Stroke | undefined;
type Plan = { leader: Token; spots: Record<string, Point>; waiting?: boolean } & Partial<Answers["price_move"]>;
type Tile = { address: string; box: Box; pixels: Point; image?: HTMLImageElement | HTMLCanvasElement; busy?: boolean; edition?: number; known?: number[] };
