import path from "node:path";
import { fileURLToPath } from "node:url";

const shared = [{ find: /^~(.*)$/, replacement: path.resolve(__dirname, "../admin/src/$1") }];

export default {
  resolve: {
    alias: [
      { find: "@", replacement: fileURLToPath(new URL("./src", import.meta.url)) },
      // { find: "old", replacement: "/src" },
      ...shared,
    ],
  },
};
