local minds = require("lib.minds")
local people = require("lib.people")

---@type Procedure
return {
  about = "What a fumbled astrogation check brings. `jump` rolls this, and what follows, for its own Navigator.",
  inputs = {
    minds.navigator,
    {
      name = "luck",
      type = "integer",
      about = "The Luck modifier.",
      default = function(input)
        return people.modifier(people.named(input.navigator).luck)
      end,
    },
    {
      name = "patron",
      type = "boolean",
      about = "Whether the Navigator has a patron.",
      default = function(input)
        return (people.named(input.navigator).patron or "") ~= ""
      end,
    },
  },
  run = function(input)
    local row = dice.on(data.fumbles.fumble, "fumble", { Luck = input.luck })
    local instead = row.taint and not input.patron and not row.corruption
    if instead then
      log.say("With no patron, that is a corruption.")
    end
    return {
      corruption = row.corruption or instead or false,
      misfire = row.misfire or false,
      taint = row.taint and input.patron or false,
    }
  end,
}
