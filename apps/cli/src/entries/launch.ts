export { launchDaemon } from "@warden/daemon/launch";
