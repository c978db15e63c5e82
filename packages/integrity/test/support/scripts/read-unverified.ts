// Prints all that a store shows when it is opened with no verification first, or the error's code.
import { contentsOf, openAt } from "@warden/store/testing";

try {
  const store = await openAt(process.argv[2]);
  console.log(JSON.stringify(await contentsOf(store).finally(() => store.close())));
} catch (error) {
  console.log(JSON.stringify(error.code));
}
