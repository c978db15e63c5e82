export { serveMcp } from "@warden/mcp";
