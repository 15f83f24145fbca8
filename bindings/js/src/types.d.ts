/** x and y in pixels. y points down. */
export type Vec2 = [number, number];

/** A box, by its middle and its whole size. */
export interface Box {
  center: Vec2;
  size: Vec2;
}

export type MoveResponse = "slide" | "stop" | "pass" | { bounce: number };

/** Where a box or a ray met something. */
export interface Contact {
  /** From 0 to 1. */
  time: number;
  /** The centre of the box then. */
  position: Vec2;
  point: Vec2;
  normal: Vec2;
  cell: [number, number];
  tile: string;
  outline?: number;
  body?: bigint;
  startedInside: boolean;
}

export interface Moved {
  position: Vec2;
  /** The motion as the contacts left it. */
  velocity: Vec2;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  startedInside: boolean;
  contacts: Contact[];
  /** The deadly or tagged tiles that it passed through. */
  sensors: string[];
}

/** What happened to a character in a step. */
export interface Report {
  /** Such as "landed" and "touched-death". */
  events: string[];
  contacts: Contact[];
  ground?: Contact;
}

export interface Controls {
  /** From -1 to 1. */
  direction?: number;
  /** From -1 to 1. It climbs, and down drops through a ledge. */
  vertical?: number;
  jump?: boolean;
}

export interface NewBody {
  role: "fixed" | "actor" | "pushable" | "trigger";
  box: Box;
  /** It blocks as a tile of this kind does. */
  kind?: string;
  /** The groups that it is in, and those that it passes, a bit each. */
  groups?: number;
  ignoring?: number;
  response?: MoveResponse;
}

export interface Entity {
  kind: string;
  name: string;
  className: string;
  id: string;
  layer: string;
  box: Box;
  path: Vec2[];
  properties: Record<string, unknown>;
}

export interface TeeKeys {
  direction?: -1 | 0 | 1;
  jump?: boolean;
  hook?: boolean;
  /** Whole numbers, from the tee's centre. */
  aim?: Vec2;
}

export interface Tee {
  position: Vec2;
  velocity: Vec2;
  /** -1 retracted, 0 idle, 1 to 3 retracting, 4 flying, 5 grabbed. */
  hookState: number;
  hookTip: Vec2;
  hookedTee?: number;
  events: string[];
}
