local lists = require("lib.lists")
local round = require("lib.round")
local sizes = require("lib.sizes")

---@type Procedure
return {
  about = "The game master turns scrap into trouble.",
  inputs = {
    { name = "on", choices = lists.keys(data.downtime.troubles), about = "The kind of trouble." },
    { name = "size", type = "integer", about = "Which set; all of them together, if not given.", optional = true },
    { name = "what", type = "text", about = "The details, for the log.", optional = true },
  },
  run = function(input)
    round.expect_trip()
    local size = input.size or sizes.total(state.passed_scrap)
    local compounds = round.unresolved() > 0 or (not input.size and #state.passed_scrap > 1)
    if #state.passed_scrap == 0 then
      run.refuse("the game master holds no scrap", "a player hands a set over with `pass_scrap`")
    elseif input.size then
      sizes.take(state.passed_scrap, size, "the game master")
    else
      state.passed_scrap = {}
    end
    state.troubles[input.on] = (state.troubles[input.on] or 0) + size

    local trouble = data.downtime.troubles[input.on]
    log.warn("For %d scrap, %s%s.", size, trouble.text, input.what and ": " .. input.what or "")
    if compounds then
      log.note("Scrap sets in play together compound, and these come to %d.", round.unresolved())
    end
    if trouble.endangers_ship then
      log.note("Ghosts have no need of food or water and no fear of radiation: only a wrecked ship stops them.")
    end
    round.prompt()
    return { trouble = input.on, size = size, unresolved = round.unresolved() }
  end,
}
