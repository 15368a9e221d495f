// What has happened in a play, as the lists of the Play pane and of a conversation show it.

import { asText } from "../json/values";
import type { Payload, PlayReply } from "../server";
import type { PlayState } from "./player";

export interface LogRow {
  id: number;
  time: number;
  /** Like `@Door::open <-`. */
  subject: string;
  payload: string;
  count: number;
  severity?: string;
}

export interface Said {
  id: number;
  speaker: string;
  text: string;
}

const longestList = 200;
let lastId = 0;

export const spell = (payload: Payload): string =>
  typeof payload === "string" ? JSON.stringify(payload) : `@${payload.component}`;

/** Deliveries, the events of the open file's component, and diagnostics. */
export function withEvents(
  { log, user, states }: PlayState,
  reply: PlayReply,
  isTime: boolean,
): LogRow[] {
  const rows = [...log];
  const add = (row: Omit<LogRow, "id" | "count">): number =>
    rows.push({ ...row, id: ++lastId, count: 1 });
  let hasChanged = reply.diagnostics.length + reply.left_out > 0;
  for (const { kind, time, component, channel = "", payload = "" } of reply.events) {
    const isOwnEvent = kind === "emission" && component === user && !states.get(user)?.has(channel);
    if (kind !== "delivery" && !isOwnEvent) continue;
    hasChanged = true;
    const row = {
      time,
      subject: isOwnEvent ? `@${component}.${channel} emits` : `@${component}::${channel} <-`,
      payload: spell(payload),
    };
    // What is delivered in every tick, as by a Tween, would push all else out of sight.
    const recent = isTime
      ? rows.slice(-20).findLast((old) => old.subject === row.subject)
      : undefined;
    const gap = time - (recent?.time ?? 0);
    if (recent && gap > 0 && gap < 0.02)
      rows[rows.lastIndexOf(recent)] = { ...recent, ...row, count: recent.count + 1 };
    else add(row);
  }
  if (reply.left_out > 0)
    add({ time: reply.time, subject: `${reply.left_out} more are not shown`, payload: "" });
  for (const { severity, file, line, message } of reply.diagnostics) {
    const place = line > 0 && file !== "<request>" ? `${file.split("/").at(-1)}:${line}: ` : "";
    add({ time: reply.time, subject: place + message, payload: "", severity });
  }
  return hasChanged ? rows.slice(-longestList) : log;
}

/** The lines that the open dialogue has said, and the answers that have been chosen. */
export function withLines(before: PlayState, reply: PlayReply): Said[] {
  const state = (channel: string): string => asText(before.states.get(before.user)?.get(channel));
  let { said } = before;
  let [speaker, choices] = [state("speaker"), state("choices")];
  for (const { kind, component, channel, payload } of reply.events) {
    if (component !== before.user) continue;
    const text = asText(payload);
    if (kind === "delivery" && channel === "start") said = [];
    if (kind === "delivery" && channel === "choose")
      said = [
        ...said,
        { id: ++lastId, speaker: "", text: `› ${choices.split("\n")[Number(text)] ?? ""}` },
      ];
    if (kind !== "emission") continue;
    if (channel === "speaker") speaker = text;
    if (channel === "choices") choices = text;
    if (channel === "line")
      said = [...said.slice(1 - longestList), { id: ++lastId, speaker, text }];
  }
  return said;
}
