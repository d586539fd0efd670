import { BlockList, isIP } from "node:net";
import { InputError } from "../../core/input-error.ts";
import type { Environment } from "../../core/strategy.ts";

const LOOPBACK = "localhost,127.0.0.0/8,0.0.0.0,::1";

function variable(environment: Environment, name: string): string | undefined {
  return environment[name.toLowerCase()]?.trim() || environment[name]?.trim() || undefined;
}

function isInRange(host: string, range: string): boolean {
  const [address = "", bits = ""] = range.split("/");
  const family = (ip: string): "ipv4" | "ipv6" => (isIP(ip) === 4 ? "ipv4" : "ipv6");
  const whole = isIP(address) === 4 ? 32 : 128;
  if (!isIP(address) || !/^\d*$/.test(bits) || Number(bits) > whole) return false;
  const list = new BlockList();
  list.addSubnet(address, Number(bits || whole), family(address));
  return list.check(host, family(host));
}

/** As curl reads `NO_PROXY`. The libraries read it only from `process.env`, which misses `.env`. */
function isListed({ hostname, port, protocol }: URL, list: string): boolean {
  const unbracket = (text: string): string => text.replace(/^\[(.*)\]$/, "$1");
  const host = unbracket(hostname).replace(/\.$/, "");
  return (list.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    const [, name = entry, onlyPort] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
    if (onlyPort && onlyPort !== (port || (protocol === "https:" ? "443" : "80"))) return false;
    if (name === "*") return true;
    return isIP(host)
      ? isInRange(host, unbracket(name))
      : `.${host}`.endsWith(`.${name.replace(/^\*?\./, "")}`);
  });
}

/** The proxy that a request to `target` must go through. Loopback never does. */
export function proxyFor(target: URL, environment: Environment): URL | undefined {
  const name = target.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = variable(environment, name);
  if (!given || isListed(target, `${LOOPBACK},${variable(environment, "NO_PROXY") ?? ""}`)) {
    return undefined;
  }
  const address = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // The value is left out of the message, since it may hold a password.
  throw new InputError(
    `${name} is not the address of an HTTP proxy. Write it as http://proxy.example.com:3128.`,
  );
}
