import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const program = resolve(process.env.JUMPTAPE ?? "target/release/jumptape");

export function launch() {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = [name, ...process.env.PATH.split(delimiter).map((folder) => join(folder, name))].find(
    existsSync,
  );
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves a new folder, which holds a campaign if there are options for `new`. */
export async function serve(options) {
  const folder = mkdtempSync(join(tmpdir(), "jumptape-"));
  const command = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  if (options) command("new", ".", ...options);
  const server = spawn(program, ["serve", "--port", "0", "--json"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(server.stdout), "line");
  const { game_master: address, players } = JSON.parse(line);
  return {
    command,
    players: players[0],
    at: (path, query = "") => `${address.replace("/?", `${path}?`)}&${query}`,
    save(path, text) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    },
    async stop() {
      server.kill();
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
