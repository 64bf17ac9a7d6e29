---@type Procedure
return {
  about = "How bad a misjump is.",
  step = true,
  inputs = { { name = "count", type = "integer", min = 1, about = "How many dice.", default = 1 } },
  run = function(input)
    local mishap = dice.lookup(data.misjump.mishaps, dice.roll(input.count .. "D6", "severity"), "mishap")
    log.say("%s", mishap.text)
    return { outcome = mishap.name }
  end,
}
