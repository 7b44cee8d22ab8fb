import path from "node:path";

export const REPOSITORY = path.resolve(__dirname, "..");

/** What the extension runs from. */
export const DIST = path.join(REPOSITORY, "dist");

export const ADDON = path.join(DIST, "shadowgraph.node");

/** Downloaded programs and test output. Deleting it loses nothing. */
export const CACHE = path.join(REPOSITORY, ".cache");

/** The extension as the editor tests install it. */
export const TEST_VSIX = path.join(CACHE, "shadowgraph-test.vsix");

/** The addon with the request that panics. */
export const PANICKING_ADDON = path.join(CACHE, "panicking.node");
