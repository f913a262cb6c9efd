// Types that the scripts share. Only `tsc` reads this. The map's are in encounters/maps/types.d.ts.

// The socket, whose other end is tabletop/live/consumer.py
type Fields = Record<string, any>;
type Message = Fields & { type: string };
type About = Fields & { name: string }; // what opens a dialog
type Result = Fields & { done?: string; opens?: About };
type Refusal = Error & { version?: string; was?: string; readings?: Reading[] };
type Reading = { key: string; label: string; rows: string }; // of a pasted random table
type Card = { id: string; html: string; amended: boolean; own?: true };
type Push = { panels?: Record<string, string>; log?: Card[]; fresh_log?: boolean; cues?: Cue[]; feeds?: { battle_map?: MapChanges } };
type Relay = { name: "drag"; data: { spots: Spots } } | { name: "beacon"; data: Ping };
type Peril = { text: string; tone: string }; // of a line of monsters
type Simulation = { status: string; progress: number; over: boolean; html: string };

/** What each `@query` answers. */
interface Answers {
  log_page: { cards: string[]; more: boolean };
  find: string;
  forms: Record<string, string>;
  odds: string;
  suggestion: string;
  asked_odds: string;
  tray_odds: string;
  written_odds: Record<string, [string, string]>;
  line_odds: (Peril | null)[];
  simulation: Simulation;
  dial_search: Simulation;
  meter: { win: number | null; text: string; why: string } | null;
  stop_simulation: Simulation;
  reachable: { bands: Band[] };
  price_move: { label: string; barred: boolean };
}

/** The events that `fire` sends and `hear` receives, each with its detail. */
interface Events {
  "socket:push": Push;
  "socket:relay": Relay;
  "socket:status": "Live" | "Reconnecting" | "Closed";
  "socket:waiting": number; // commands that wait for the line
  "socket:asked": Promise<unknown>; // the answer to something that has just been sent
  "socket:blocked": void; // the site answers, but no socket gets through
  "table:drawn": HTMLElement; // a panel or the dialog, once its modules have loaded
  "table:fetched": void; // htmx has put something on the page
  "table:answered": { element: HTMLElement; fields: Fields; refusal?: Refusal }; // to a control's command
  "table:complaint": string;
  "table:dismiss": void; // close the dialog
  "table:look": { sheet: string }; // open this character's sheet, or none
  "table:tab": string; // on a phone, show this column
  "table:scene": void; // show the map
  "table:where": Message; // send this once a spot has been tapped
  "design:imported": void;
  "htmx:configRequest": { elt: HTMLElement; parameters: Fields; path: string; headers: Record<string, string> };
  "htmx:beforeRequest": HtmxRequest;
  "htmx:beforeSend": HtmxRequest;
  "htmx:beforeSwap": HtmxRequest;
  "htmx:afterSwap": HtmxRequest;
}

type HtmxRequest = { elt: HTMLElement & Partial<HTMLInputElement>; target: HTMLElement; xhr: XMLHttpRequest };
declare var htmx: { process(element: Element): void } | undefined;
declare var Idiomorph: { morph(element: Element, html: string, options: object): void };

// A selector that ends in a tag, such as "form#chat" or "#tray input[name]", finds that kind of element.
type Tags = HTMLElementTagNameMap;
type Found<S extends string> = S extends `${string} ${infer Last}` ? Found<Last> : Tagged<Before<Before<Before<S, "#">, ".">, "[">>;
type Before<S extends string, Mark extends string> = S extends `${infer Start}${Mark}${string}` ? Start : S;
type Tagged<S> = S extends keyof Tags ? Tags[S] : HTMLElement;
interface ParentNode {
  querySelector<S extends string>(selector: S): Found<S> | null;
  querySelectorAll<S extends string>(selector: S): NodeListOf<Found<S>>;
}
interface Element {
  closest<S extends string>(selector: S): Found<S> | null;
}
interface UIEvent {
  readonly target: HTMLElement;
}

// Names that the templates always supply where a script reads them.
type Control = HTMLInputElement & { form: HTMLFormElement };
interface HTMLFormControlsCollection extends Record<"text" | "title" | "privacy" | "speaker" | "cancel" | "picture", Control> {}
interface DOMStringMap extends Record<DataName, string> {}
type DataName = "about" | "at" | "barred" | "command" | "csrf" | "does" | "draft" | "drafts" | "focus" | "folds" | "for" | "hint" | "holder" | "of" | "opens" | "query"
  | "actor" | "edition" | "redraws" | "removes" | "reopens" | "roster" | "saves" | "scene" | "sheet" | "shows" | "styles" | "backdropTo" | "tab" | "uploads";
