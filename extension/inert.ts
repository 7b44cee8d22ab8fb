// Notes and names come from the repository, and VS Code finds markup in most strings it is given.

const ZERO_WIDTH_SPACE = "\u200b";

/** For notifications and input boxes, which turn `[text](command:...)` into a live link. */
export function inertMessage(text: string): string {
  return inertLabel(text).replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

/** For quick picks, which turn `$(name)` into an icon. */
export function inertLabel(text: string): string {
  return text.replaceAll("$(", `$${ZERO_WIDTH_SPACE}(`);
}

/** For hovers. `MarkdownString.appendText` would still link bare addresses, and stops wrapping. */
export function inertMarkdown(text: string): string {
  return text
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replace(/^[ \t]+/gm, "")
    .replace(/\r?\n/g, "  \n");
}
