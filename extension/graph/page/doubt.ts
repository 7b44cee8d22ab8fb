// What the engine could not see: a line under the graph, which opens onto the places.

import type { Doubt } from "../../engine/api";
import { dotted, fileAndLine } from "../../wording";
import { byId, textElement } from "./dom";

export function showDoubt(doubts: Doubt[]): void {
  const details = byId("doubt");
  details.hidden = doubts.length === 0;
  details.replaceChildren(
    textElement("summary", `Not seen: ${doubts.map(({ label }) => label).join(", ")}`),
    ...doubts.flatMap(({ summary, total, places }) => [
      textElement("strong", summary),
      ...places.map(({ file, line, name, reason }) =>
        textElement("div", dotted(fileAndLine(file, line), name, reason)),
      ),
      ...(places.length < total ? [textElement("div", `and ${total - places.length} more`)] : []),
    ]),
  );
}
