// Plays the conversation in the real runtime: in the level if that is playing it, or else on its own.

import type { ReactNode } from "react";
import { useEditor } from "../document/state";
import { asObjects, asText, type Obj } from "../json/values";
import { deliver, resume, start, usePlay } from "../play/player";
import { CheckField } from "../ui/fields";
import { Button, Section } from "../ui/lists";
import { conditionsIn, idOf, typeOf } from "./file";

const send = (channel: string, payload = "1"): Promise<void> =>
  deliver("send", usePlay.getState().user, channel, payload);

async function ensurePlaying(): Promise<void> {
  // There is no user while nothing plays, nor in a level that does not use the file.
  if (usePlay.getState().user === "") await start({ alone: true });
}

async function begin(): Promise<void> {
  await ensurePlaying();
  resume();
  await send("start");
}

export function Conversation({ root }: { root: Obj }): ReactNode {
  const states = usePlay(({ states, user }) => states.get(user));
  const data = usePlay((state) => state.data);
  const said = usePlay((state) => state.said);
  const hasErrors = useEditor(({ problems }) =>
    problems.some(({ severity }) => severity === "error"),
  );
  const state = (channel: string): string => asText(states?.get(channel));
  const isActive = state("active") !== "";
  const choices = state("choice_count") === "0" || !isActive ? [] : state("choices").split("\n");
  const node = asObjects(root.nodes).find((known) => idOf(known) === state("node"));
  const conditions = conditionsIn(root);
  return (
    <>
      <Section title="Conversation">
        <ol className="said">
          {said.map(({ id, speaker, text }) => (
            <li key={id}>
              {speaker && <b>{speaker}: </b>}
              {text}
            </li>
          ))}
        </ol>
        <div className="choices">
          {[...choices.entries()].map(([index, text]) => (
            <Button
              key={index}
              label={text || "(no text)"}
              className={state("visited")[index] === "1" ? "visited" : ""}
              onClick={() => send("choose", String(index))}
            />
          ))}
          {isActive && choices.length === 0 && (
            <Button
              label={node && typeOf(node) === "choice" ? "Nothing is on offer: go on" : "Go on"}
              onClick={() => send("advance")}
            />
          )}
          {!isActive && said.length > 0 && <p className="help">The conversation has ended.</p>}
        </div>
        <Button
          className="primary"
          label={said.length > 0 ? "Begin again" : "Begin"}
          disabled={hasErrors}
          onClick={begin}
        />
      </Section>
      {conditions.length > 0 && (
        <Section title="What is true">
          {conditions.map((condition) => (
            <CheckField
              key={condition}
              label={condition}
              value={data.some(([key, fact]) => key === "true" && fact === condition)}
              onChange={(holds) => ensurePlaying().then(() => send(condition, holds ? "1" : ""))}
            />
          ))}
        </Section>
      )}
    </>
  );
}
