local casting = require("lib.casting")
local strangers = require("lib.strangers")

---@type Procedure
return {
  about = "Lead other ships through a jump. They must be in sight, and know the destination.",
  inputs_from = "jump",
  inputs = {
    { name = "by", default = "navigator" },
    { name = "ships", type = "text", about = "The followers' names, with commas between.", default = "The escort" },
    strangers.familiarity,
    strangers.bonus,
    { name = "wrong_guess", type = "boolean", about = "Whether they have the wrong destination.", optional = true },
  },
  run = function(input)
    local names = {}
    for name in string.gmatch(input.ships, "[^,%s][^,]*") do
      table.insert(names, name)
    end
    local following = 0
    input.plotted = run.step("plot", input)
    if casting.succeeded(input.plotted.band) then
      log.note("Only a ship that has the leader in sight can follow.")
      for turn = 1, #names do
        following = run.step("follower", {
          names = names,
          turn = turn,
          following = following,
          misled = input.wrong_guess,
          minutes = input.minutes,
          their_familiarity = input.their_familiarity,
          their_bonus = input.their_bonus,
        }).following
      end
    else
      log.say("With no route to follow, the other ships stay.")
    end
    local result = run.step("jump", input)
    result.following = following
    return result
  end,
}
