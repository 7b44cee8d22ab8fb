import { $fetch } from "@nuxt/test-utils/e2e";

it("lists", () => $fetch("/api/books"));
