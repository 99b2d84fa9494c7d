#include "all_commands.h"

namespace fx::tools {

// Each is defined in its file under commands/.
Command validateCommand();
Command migrateCommand();
Command exportPlistCommand();
Command replayHashCommand();
Command diffFramesCommand();
Command statsCommand();
Command renderCommand();
Command explainCommand();
Command completionCommand();
Command manualCommand();

std::vector<Command> allCommands() {
  return {validateCommand(), migrateCommand(), exportPlistCommand(), replayHashCommand(), diffFramesCommand(),
          statsCommand(),    renderCommand(),  explainCommand(),     completionCommand(), manualCommand()};
}

}  // namespace fx::tools
