import { LAUNCHER, writeScript } from "@warden/test-kit";

/** Stands in for the service manager: it notes each call, and starts and stops the daemon as the unit would. */
export function standInForSystemd(fleet): void {
  fleet.env.TEST_DIR = fleet.dir;
  fleet.env.TEST_WARDEN = LAUNCHER;
  const script = `echo "$*" >>"$TEST_DIR/calls"
case "$*" in
  *"restart warden.service") (set -a; . "$WARDEN_DATA_DIR/service.env"; exec node "$TEST_WARDEN" daemon) >/dev/null 2>&1 &
    echo $! >"$TEST_DIR/pid" ;;
  *MainPID*) grep -sv ') Z ' "/proc/$(cat "$TEST_DIR/pid")/stat" >/dev/null && cat "$TEST_DIR/pid" || echo 0 ;;
  *"disable --now"*) node "$TEST_WARDEN" daemon stop ;;
esac`;
  writeScript(fleet.file("bin/systemctl"), script);
}
