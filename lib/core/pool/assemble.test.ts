import { describe, expect, it } from "vitest";
import { poolFromText, prepare, select } from "@/test/select-from-text";
import { drawHoldout } from "./holdout";

const frequencies = (pool, id: string) => pool.byId.get(id).statedAbilities.map(({ frequency }) => frequency);

describe("a wide table's scale", () => {
  it("takes levels from the rows that are not held out", async () => {
    const pool = await poolFromText(
      { "wide.csv": "env,plan,read\na,1,2\nb,2,0\ntest,8,1\n", "holdout.txt": "test\n" },
      { unit: "levels" },
    );
    expect(frequencies(pool, "a")).toEqual([0.5, 1]);
  });

  it("takes the unit from the rows that are not held out", async () => {
    const pool = await poolFromText({ "wide.csv": "env,plan,read\na,1,0\ntest,80,60\n", "holdout.txt": "test\n" });
    expect(frequencies(pool, "a")).toEqual([1, 0]);
  });

  it("reads percentages", async () => {
    expect(frequencies(await poolFromText({ "wide.csv": "env,plan,read\na,85,1\nb,40,10\n" }), "a")).toEqual([
      0.85, 0.01,
    ]);
  });

  it.each([
    ["env,plan,read\na,1,3\nb,2,1\n", /wide.csv, line 2: .*"read" in "a" is 3.*--levels/],
    ["env,plan,read\na,0.2,0.9\nb,50,0.1\n", /line 3: .*is 50, outside 0 to 1\./],
    ["env,plan,read\na,20,90\nb,150,10\n", /line 3: .*is 150, outside 0 to 100/],
    ["environment,ability,frequency\na,plan,1.5\n", /line 2: .*is 1.5, outside 0 to 1\./],
  ])("refuses %j", async (text, message) => {
    await expect(poolFromText({ "wide.csv": text })).rejects.toThrow(message);
  });
});

describe("matching across files", () => {
  const tags = "environment,tags\nMaze,Path Planning\nlake,path_planning;read\nroom,path_planning\n";

  it("ignores the case of ids and the spelling of abilities", async () => {
    const pool = await poolFromText({ "catalog.csv": "environment,category\n MAZE ,grid\n", "tags.csv": tags });
    expect(pool.byId.get("Maze").attributes).toEqual({ category: "grid" });
    expect(prepare(pool).candidates.abilityNames).toEqual(["path_planning", "read"]);
  });

  it("takes full-width letters and a closing full stop for the same ability", async () => {
    const pool = await poolFromText({ "tags.csv": "environment,tags\na,read\nb,read\nc,Read.\nd,ｒｅａｄ\n" });
    expect(prepare(pool).candidates.abilityNames).toEqual(["read"]);
  });

  it("does not pass over a held-out list written in Markdown", async () => {
    const pool = await poolFromText({ "tags.csv": tags, "held-out.md": "# Held out\n\n- `lake`\n- room\n" });
    expect(pool.heldOutIds).toEqual(["lake", "room"]);
  });

  it("refuses an id that could be either of two", async () => {
    const files = { "tags.csv": "environment,tags\nMaze,a\nmaze,b\n", "holdout.txt": "MAZE\n" };
    await expect(poolFromText(files)).rejects.toThrow('holdout.txt, line 1: "MAZE" could be "Maze" or "maze"');
  });

  const episodes = (...ids: string[]) =>
    ids.map((id) => JSON.stringify({ environment: id, abilities: [id] })).join("\n");

  it.each([
    ["long.csv", "environment,ability,frequency\nmaze,x,1\nMaze,y,1\nMaze,x,1\nlake,z,1\n"],
    ["moves.csv", "environment,from,to,frequency\nmaze,x,y,1\nMaze,y,z,1\nMaze,z,x,1\nlake,x,y,1\n"],
    ["log.jsonl", episodes("maze", "Maze", "Maze", "lake")],
  ])("holds out every row of an id that %s writes in two letter cases", async (name, text) => {
    const pool = await poolFromText({ [name]: text, "holdout.txt": "maze\n" });
    expect(pool.heldOutIds).toEqual(["Maze"]);
    expect(prepare(pool).candidates.ids).toEqual(["lake"]);
  });

  it.each([
    { "long.csv": "environment,ability,frequency\nmaze,x,1\nMaze,x,0.5\n" },
    { "log.jsonl": episodes("maze", "Maze"), "catalog.csv": "environment,suite\nMaze,a\nmaze,b\n" },
    { "log.jsonl": episodes("maze", "Maze"), "cos.csv": "a,b,cosine\nMaze,maze,0.2\n" },
  ])("keeps two letter cases apart where a file shows that they differ: %j", async (files) => {
    const pool = await poolFromText(files);
    expect(pool.ids.all()).toEqual(["Maze", "maze"]);
    expect(pool.notes).toEqual(['These ids differ only in letter case and stay apart: "Maze" and "maze".']);
  });

  it("refuses a mistyped held-out id unless it is confirmed", async () => {
    const files = { "tags.csv": tags, "holdout.txt": "lake\nmase\n" };
    await expect(poolFromText(files)).rejects.toThrow(
      'holdout.txt, line 2: The held-out id "mase" matches no environment. Did you mean "Maze"?',
    );
    expect((await poolFromText(files, {}, { confirmUnknownHoldout: true })).heldOutIds).toEqual(["lake", "mase"]);
  });

  it("refuses two tables that disagree", async () => {
    const long = (frequency: number) => `environment,ability,frequency\nmaze,plan,${frequency}\n`;
    await expect(poolFromText({ "b.csv": long(0.7), "a.csv": long(0.2) })).rejects.toThrow(
      /b.csv, line 2: .*0.7.*0.2 in a.csv, line 2/,
    );
  });

  it("lets a stated kind override the threshold", async () => {
    const pool = await poolFromText({
      "long.csv": "environment,ability,frequency,kind\na,x,0.05,core\na,y,0.9,soft\n",
    });
    expect(select(pool).selected[0].newAbilities).toEqual(["x"]);
  });
});

describe("holes in a cosine table", () => {
  const tags = "environment,tags\na,x\nb,y\nc,z\nd,w\n";
  const cosines = "a,b,cosine\na,b,0.1\na,c,0.2\nb,c,0.3\na,d,0.4\n";

  it("names a missing pair", async () => {
    await expect(poolFromText({ "tags.csv": tags, "cos.csv": cosines })).rejects.toThrow(
      /cos.csv, line \d: The cosine of "b" and "d" is missing/,
    );
  });

  it("counts an environment whose only pairs are held out as unmeasured", async () => {
    const pool = await poolFromText({ "tags.csv": tags, "cos.csv": cosines, "holdout.txt": "a\n" });
    expect(select(pool).unmeasured).toEqual(["d"]);
  });
});

describe("held-out groups", () => {
  const files = { "catalog.csv": "environment,category\na1,A\na2,a\nb1,B\nb2,B\nc1,C\n" };

  it("hold every member out, whatever the case of its category", async () => {
    const pool = await poolFromText(files, {}, { heldOutGroups: [{ field: "category", value: "A" }] });
    expect(prepare(pool).candidates.ids).toEqual(["b1", "b2", "c1"]);
  });

  it("are drawn whole, the same for a seed and about evenly over seeds", async () => {
    const { environments } = await poolFromText(files);
    const draw = (seed: number) => drawHoldout(environments, { count: 1, seed, field: "category" }).members.join();
    const draws = Array.from({ length: 600 }, (_, seed) => draw(seed));
    expect(draw(7)).toBe(draws[7]);
    expect(new Set(draws)).toEqual(new Set(["a1,a2", "b1,b2", "c1"]));
    expect(Math.abs(draws.filter((members) => members === "c1").length - 200)).toBeLessThan(40);
    expect(() => drawHoldout(environments, { count: 3, seed: 0, field: "category" })).toThrow("leaves none to select");
  });
});
