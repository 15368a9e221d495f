// The requests that cli/edit/editor_api.cpp answers.

import type { Vocabulary } from "./vocabulary";

export type Kind = "machine" | "dialogue" | "rules" | "visual_script";

export interface Diagnostic {
  severity: "error" | "warning";
  code: string;
  message: string;
  hint: string;
  file: string;
  line: number;
  column: number;
}

export interface Listing {
  /** The whole path of the folder. */
  root: string;
  first: string;
  files: { path: string; kind: Kind; draft: boolean }[];
  whole: boolean;
}

export interface LevelUse {
  path: string;
  users: { name: string; owner: string }[];
}

// docs/json-lines.md describes these.

export type Payload = string | { component: string };

export interface Channel {
  name: string;
  type: string;
  state: boolean;
}

export interface Component {
  name: string;
  type: string;
  file: string;
  instance: string;
  inputs: Channel[];
  outputs: Channel[];
}

export interface PlayEvent {
  kind: "emission" | "delivery" | "step";
  time: number;
  component: string;
  channel?: string;
  payload?: Payload;
  detail?: string;
  line: number;
  column: number;
}

export interface PlayReply {
  ok: boolean;
  loaded: boolean;
  time: number;
  protocol?: number;
  removed: string[];
  components: Component[];
  states: { component: string; channel: string; payload: Payload }[];
  data: Record<string, [string, Payload][]>;
  events: PlayEvent[];
  left_out: number;
  diagnostics: Diagnostic[];
}

export type PlayRequest =
  | { do: "emit" | "send"; component: string; channel: string; payload: Payload }
  | { do: "wait"; seconds: number }
  | { do: "look" | "reload" | "restart"; text?: string };

type Nothing = Record<string, never>;
type Watching = { tab: string; watch: string[] };

interface Requests {
  vocabulary: [Nothing, Vocabulary];
  list: [Nothing, Listing];
  open: [{ path: string }, { kind: Kind; text: string; version: string; draft?: string }];
  version: [{ path: string }, { version: string }];
  check: [{ path: string; text: string }, { diagnostics: Diagnostic[]; code?: string }];
  save: [{ path: string; text: string; version: string }, { saved: boolean; version: string }];
  draft: [{ path: string; draft?: string }, Nothing];
  levels: [{ path: string }, { levels: LevelUse[] }];
  components: [{ level: string }, { components: Component[] }];
  start: [Watching & ({ level: string } | { path: string; text: string }), PlayReply];
  play: [Watching & PlayRequest, PlayReply];
}

const mostKeptAlive = 60_000;
const unreachable = "The editor's server does not answer. Is `levelwire edit` still running?";

/** It throws an `Error` that is worded for the user. */
export async function ask<Name extends keyof Requests>(
  name: Name,
  request: Requests[Name][0],
): Promise<Requests[Name][1]> {
  const body = JSON.stringify(request);
  const headers = { "Content-Type": "application/json" };
  // A small request can outlive its tab.
  const keepalive =
    name === "draft" && body.length < mostKeptAlive && new Blob([body]).size < mostKeptAlive;
  const response = await fetch(`api/${name}`, { method: "POST", headers, body, keepalive }).catch(
    () => {
      throw new Error(unreachable);
    },
  );
  const reply = await response.json().catch(() => ({}));
  if (!response.ok)
    throw new Error(reply.error ?? `The server has refused this: ${response.statusText}`);
  return reply;
}

/** Gives a function that runs its tasks one after another, in the order given. */
export function taskQueue(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const next = last.then(task);
    last = next.catch(() => undefined);
    return next;
  };
}
