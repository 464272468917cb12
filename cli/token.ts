import { Command, Option } from "commander";
import { newTokenSchema } from "@/lib/model/api/accounts";
import { issueToken } from "@/lib/server/team";
import { configuredLocation, describeLocation, isNewEmbedded, withDatabase } from "./server/location";

const EXAMPLES = `
Examples:
  hookscope token create --user ada@example.com --scope ingest
  hookscope token create --service --scope ingest --name "CI runners"`;

const create = new Command("create")
  .description("print a new token, adding the member if new")
  .option("--user <email>", "whose token it is")
  .addOption(new Option("--service", "a shared token that belongs to nobody").conflicts("user"))
  .addOption(new Option("--scope <scope>", "what it may do").choices(["ingest", "read"]).makeOptionMandatory())
  .option("--name <name>", "what it is for, as Settings shows it", "Command line")
  .addHelpText("after", EXAMPLES)
  .action(async (options: object) => {
    const wanted = newTokenSchema.safeParse(options);
    if (!wanted.success)
      throw new Error(wanted.error.issues.map(({ path, message }) => `--${path.join(".")}: ${message}.`).join("\n"));
    if (!wanted.data.user && !wanted.data.service) throw new Error("Say whose token it is, with --user or --service.");
    const location = configuredLocation();
    // Under another account than the server's, the token would otherwise be useless without a word.
    if (isNewEmbedded(location))
      console.error(`No server has run here, so the token is only for ${describeLocation(location)}, which is new.`);
    const { token } = await withDatabase((db) => issueToken(db, null, wanted.data));
    console.log(token);
  });

export const tokenCommand = new Command("token")
  .description("make API tokens, on the server")
  .addHelpText("after", EXAMPLES)
  .addCommand(create);
