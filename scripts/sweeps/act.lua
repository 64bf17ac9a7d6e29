local lists = require("lib.lists")
local round = require("lib.round")
local sizes = require("lib.sizes")

---@type Procedure
return {
  about = "Spend an action set on a downtime action. The bigger the set, the more it does.",
  inputs = {
    { name = "action", choices = lists.keys(data.downtime.actions), about = "What they do." },
    {
      name = "ghost",
      choices = round.GHOSTS,
      about = "Whoever's turn it is, if not given.",
      default = function()
        round.expect_trip()
        return round.next_to_act() or run.refuse("nobody has an action set", "`status` shows what is left to do")
      end,
    },
    { name = "size", type = "integer", about = "Which set; their largest, if not given.", default = round.largest },
    { name = "skill", type = "text", about = "A Skill from a Memory that helps with this.", optional = true },
    { name = "what", type = "text", about = "The details, for the log.", optional = true },
  },
  run = function(input)
    round.expect_trip()
    local due = round.next_to_act()
    sizes.take(round.hand(input.ghost).sets, input.size, input.ghost)
    if input.ghost == state.passage.acted and input.ghost ~= due then
      log.note("%s acts twice running, though %s is waiting for a turn.", input.ghost, due)
    end
    state.passage.acted = input.ghost

    local effect = input.size + (input.skill and data.downtime.skill_bonus or 0)
    local details = input.what and ": " .. input.what or ""
    log.say("With a set of %d, %s %s%s.", input.size, input.ghost, data.downtime.actions[input.action], details)
    if input.skill then
      log.say("Skill in %s makes it count as %d.", input.skill, effect)
    end
    if round.unresolved() > 0 then
      log.note(
        "Unresolved scrap stands at %d, and may make this harder. If this deals with a trouble, `resolve` it.",
        round.unresolved()
      )
    end
    round.prompt()
    return { ghost = input.ghost, action = input.action, effect = effect }
  end,
}
