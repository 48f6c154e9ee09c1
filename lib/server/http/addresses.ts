import { isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";

const EVERY_INTERFACE = ["0.0.0.0", "::"];

function urlName(host: string): string {
  return isIPv6(host) ? `[${host}]` : host.toLowerCase();
}

/** The names by which a browser can rightly reach a server that listens on `host`. */
export function localNames(host: string): string[] {
  const interfaces = (): string[] =>
    Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  const others = EVERY_INTERFACE.includes(host) ? [hostname(), ...interfaces()] : [];
  return ["localhost", "127.0.0.1", "::1", host, ...others].map(urlName);
}

export function serverUrl(host: string, port: number): string {
  return `http://${EVERY_INTERFACE.includes(host) ? "127.0.0.1" : urlName(host)}:${port}`;
}
