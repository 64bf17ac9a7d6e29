local drive = require("lib.drive")
local inputs = require("lib.inputs")
local mishaps = require("lib.mishaps")
local tanks = require("lib.tanks")

---@type Procedure
return {
  inputs = {
    -- A failed plot only adds to the wear here, so it is no reason to stay.
    { name = "on_bad_plot", default = "jump" },
    inputs.wear,
    {
      name = "struck",
      choices = { "never", "charging", "forming" },
      about = "Whether the drive is damaged while its crystals charge, or while the field forms.",
      default = "never",
    },
    {
      name = "on_warning",
      choices = { "dump", "jump" },
      about = "What the crew does about damage while the crystals charge.",
      ask = "A warning light is on. Dump the charge and lose its fuel, or jump and be sure to misjump?",
      default = "dump",
    },
    inputs.referee,
    inputs.cautious,
    inputs.secondary,
  },
  run = function(input, base)
    if input.struck == "charging" and input.on_warning == "dump" then
      run.step("readiness", input)
      local fuel_used = tanks.burn(tanks.needed_for(input.distance), "refined", "dumped charge")
      log.say("The charge is dumped, and the ship stays. With fuel for another, it can try again.")
      return { outcome = "dumped", arrived = false, parsecs_off = 0, fuel_used = fuel_used }
    end
    run.preset("misjump_check", {
      wear = input.wear,
      damage = drive.damage(input.drive_hits),
      automatic = input.struck ~= "never",
      referee = input.referee,
      cautious = input.cautious,
      secondary = input.secondary,
    })
    return mishaps.stray(base(input))
  end,
}
