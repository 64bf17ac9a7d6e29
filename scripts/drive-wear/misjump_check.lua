local damage = require("lib.damage")
local drive = require("lib.drive")
local inputs = require("lib.inputs")
local mishaps = require("lib.mishaps")
local tasks = require("lib.tasks")

---@type Procedure
return {
  about = "Whether a jump goes wrong, and how. It changes nothing, so it serves a table playing any edition.",
  inputs = {
    inputs.wear,
    { name = "astrogation", choices = tasks.LEVELS, about = "How the plot went.", default = "success" },
    { name = "engineering", choices = tasks.LEVELS, about = "How the engineer's task went.", default = "success" },
    {
      name = "diameters",
      type = "number",
      min = 0,
      about = "From whichever body is fewest of its own diameters away.",
      default = data.jump.safe_diameters,
    },
    {
      name = "damage",
      choices = { "none", "superficial", "minor" },
      about = "The worst that the drive has. With major damage it cannot jump.",
      default = function()
        return drive.damage(damage.hits("jump_drive"))
      end,
    },
    { name = "past_misjump", type = "boolean", about = "Whether one still counts.", default = drive.misjump_counts },
    { name = "iridium", type = "boolean", about = "Whether the grid is iridium.", default = ship.iridium_grid },
    { name = "automatic", type = "boolean", about = "Whether it misjumps whatever the roll.", default = false },
    inputs.referee,
    inputs.cautious,
    inputs.secondary,
  },
  run = function(input)
    local modifiers = data.misjump.modifiers
    -- No dice are thrown here, but as a roll the sum shows its working and takes house modifiers.
    local adjusted = dice.roll(input.wear, "adjusted wear", {
      astrogation = tasks.modifier("astrogation", input.astrogation, input.cautious),
      engineering = tasks.modifier("engineering", input.engineering, input.cautious),
      gravity = mishaps.gravity(input.diameters),
      ["superficial damage"] = input.damage == "superficial" and modifiers.superficial_damage or 0,
      ["minor damage"] = input.damage == "minor" and math.max(input.wear, modifiers.least_minor_damage) or 0,
      ["past misjump"] = input.past_misjump and modifiers.past_misjump or 0,
      ["iridium grid"] = input.iridium and modifiers.iridium_grid or 0,
      referee = input.referee,
    })
    local result =
      run.step("misjump_roll", { adjusted = adjusted, automatic = input.automatic, iridium = input.iridium })
    local mishap = mishaps.named(result.outcome) or {}
    if mishap.oddity then
      result.oddity = dice.on(data.misjump.oddities, "oddity").name
    elseif mishap.secondary_from then
      local effect = { adjusted = adjusted, from = mishap.secondary_from, secondary = input.secondary }
      result.secondary = run.step("secondary_effect", effect).secondary
    end
    result.adjusted = adjusted
    return result
  end,
}
