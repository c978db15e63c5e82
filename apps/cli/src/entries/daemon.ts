export { daemonMain } from "@warden/daemon";
