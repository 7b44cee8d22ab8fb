const request = require("supertest");
const app = require("../app");

it("adds", () => request(app).post("/api/books").expect(201));
it("reads", () => request(app).get("/api/books/3"));
it("counts", () => request(app).get("/staff/stats"));
