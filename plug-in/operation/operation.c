/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* It runs in the process that holds the artist's unsaved work, so whatever goes
 * wrong, it passes the input through.
 */

#include "operation/operation.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/guide.h"
#include "operation/names.h"
#include "operation/properties.h"
#include "operation/strips.h"
#include "render/buffer.h"
#include "render/render.h"

/* Twice GIMP's largest image. GEGL also has pictures with no edge at all. */
#define MAX_SIZE (1 << 20)

/* A plan, set up for one input, until a property or the input's shape changes.
 */
typedef struct
{
  DapplePlan   *plan; /* NULL to pass the input through */
  DappleSource  layer;
  DappleSheet  *sheet;
  DappleStrips *strips;   /* for error diffusion */
  DapplePlan   *analysed; /* NULL until the whole input has been seen */
} Renderer;

typedef struct
{
  GeglOperationFilter parent_instance;

  /* What may change from any thread, even from within a render. The lock is
   * never held across a call to GEGL.
   */
  GMutex           lock;
  DappleProperties properties;
  gboolean         changed; /* since the plan was made */
  DapplePlan      *plan;    /* NULL if the properties make no sense */
  DappleSource     layer;   /* with no buffers */
  gint             first_stale_row;

  /* What renders. It takes in changes only when GEGL asks what input it needs,
   * so that it then gets what it asked for. Take this lock first.
   */
  GMutex      renderer_lock;
  Renderer    renderer;
  const Babl *format;
} DappleOperation;

typedef GeglOperationFilterClass DappleOperationClass;

G_DEFINE_FINAL_TYPE (DappleOperation,
                     dapple_operation,
                     GEGL_TYPE_OPERATION_FILTER)

static void
get_property (GObject    *object,
              guint id    G_GNUC_UNUSED,
              GValue     *value,
              GParamSpec *pspec)
{
  DappleOperation *self = (DappleOperation *) object;

  g_mutex_lock (&self->lock);
  dapple_properties_get (&self->properties, pspec, value);
  g_mutex_unlock (&self->lock);
}

/* Properties arrive one by one, and may clash on the way, so the plan waits. */
static void
set_property (GObject      *object,
              guint id      G_GNUC_UNUSED,
              const GValue *value,
              GParamSpec   *pspec)
{
  DappleOperation *self = (DappleOperation *) object;

  g_mutex_lock (&self->lock);
  dapple_properties_set (&self->properties, pspec, value);
  self->changed = TRUE;
  g_mutex_unlock (&self->lock);
}

static void
prepare (GeglOperation *operation)
{
  const Babl *source = gegl_operation_get_source_format (operation, "input");
  const Babl *format =
      dapple_tile_format (source ? source : babl_format ("R'G'B'A float"));

  gegl_operation_set_format (operation, "input", format);
  gegl_operation_set_format (operation, "output", format);
}

/* With ramps stored, a stroke changes only the pixels near it. */
static gboolean
analyses (const DapplePlan *plan)
{
  DappleRamps ramps;

  if (dapple_plan_get_settings (plan)->mapping != DAPPLE_MAPPING_SPRITE ||
      ! dapple_ramps_parse (&ramps, dapple_plan_get_settings (plan)->ramps,
                            NULL, NULL))
    return FALSE;

  for (gint i = 0; i < ramps.count; i++)
    if (ramps.materials[i].n_steps == 0)
      return TRUE;

  return ramps.count == 0;
}

static DappleSheet *
sheet_new (const DapplePlan *plan, const DappleSource *layer)
{
  return dapple_sheet_new (plan, dapple_rect_from_gegl (&layer->bounds),
                           layer->corner_x, layer->corner_y);
}

/* Fails if the @plan needs edges, and the @layer has none. */
static gboolean
renderer_init (Renderer           *renderer,
               DapplePlan         *plan,
               const DappleSource *layer,
               const gchar        *guide,
               const Babl         *format,
               GError            **error)
{
  gboolean diffuses = dapple_plan_get_reach (plan).rows_above;
  gboolean is_endless = MAX (layer->bounds.width, layer->bounds.height) >
                        MAX_SIZE;
  g_auto (DappleOwnedView) parts = { 0 };

  if (*guide && ! dapple_guide_parse (&parts, guide, error))
    return FALSE;

  if (is_endless && (diffuses || analyses (plan)))
    return dapple_fail (
        error, DAPPLE_ERROR_LIMIT, "%s",
        diffuses ? _("Error diffusion needs a picture with edges. Crop it, or "
                     "choose another pattern.") :
                   _("Ramps can only be found in a picture with edges. Crop "
                     "it, or give “ramps”."));

  renderer->plan = dapple_plan_ref (plan);
  renderer->layer = *layer;
  renderer->layer.guide = dapple_buffer_new_from_guide (&parts);
  renderer->sheet = sheet_new (plan, layer);
  if (diffuses)
    renderer->strips = dapple_strips_new (
        renderer->sheet, dapple_rect_from_gegl (&layer->bounds), format);

  return TRUE;
}

static void
renderer_clear (Renderer *renderer)
{
  g_clear_pointer (&renderer->strips, dapple_strips_free);
  g_clear_pointer (&renderer->analysed, dapple_plan_unref);
  dapple_source_clear (&renderer->layer);
  g_clear_pointer (&renderer->sheet, dapple_sheet_free);
  g_clear_pointer (&renderer->plan, dapple_plan_unref);
}

/* Returns whether the plan or the layer is new. */
static gboolean
update_plan (DappleOperation *self, const GeglRectangle *bounds, GError **error)
{
  gboolean is_new = self->changed ||
                    ! gegl_rectangle_equal (bounds, &self->layer.bounds);

  if (self->changed)
    {
      g_clear_pointer (&self->plan, dapple_plan_unref);
      self->plan = dapple_properties_make_plan (&self->properties, error);
      self->changed = FALSE;
    }

  self->layer = (DappleSource) { .bounds = *bounds,
                                 .corner_x = self->properties.origin_x,
                                 .corner_y = self->properties.origin_y };

  return is_new;
}

static void
update_renderer (DappleOperation *self)
{
  GeglOperation       *operation = GEGL_OPERATION (self);
  const GeglRectangle *input =
      gegl_operation_source_get_bounding_box (operation, "input");
  GeglRectangle bounds = input ? *input : (GeglRectangle) { 0 };
  const Babl   *format = gegl_operation_get_format (operation, "output");
  g_autoptr (DapplePlan) plan = NULL;
  g_autoptr (GError)     error = NULL;
  g_autofree gchar      *guide = NULL;
  gboolean               is_new;
  gint                   first_stale_row;

  g_mutex_lock (&self->lock);
  is_new = update_plan (self, &bounds, &error) || format != self->format;
  plan = self->plan ? dapple_plan_ref (self->plan) : NULL;
  if (is_new)
    guide = g_strdup (self->properties.guide);
  first_stale_row = self->first_stale_row;
  self->first_stale_row = G_MAXINT;
  g_mutex_unlock (&self->lock);

  if (is_new)
    {
      renderer_clear (&self->renderer);
      if (plan)
        renderer_init (&self->renderer, plan, &self->layer, guide, format,
                       &error);
      self->format = format;
    }

  if (self->renderer.strips)
    dapple_strips_forget (self->renderer.strips, first_stale_row);
  if (first_stale_row != G_MAXINT)
    g_clear_pointer (&self->renderer.analysed, dapple_plan_unref);
  if (error)
    g_warning ("%s: %s", DAPPLE_OPERATION_NAME, error->message);
}

static GeglRectangle
get_required_for_output (GeglOperation       *operation,
                         const gchar *pad     G_GNUC_UNUSED,
                         const GeglRectangle *area)
{
  DappleOperation                *self = (DappleOperation *) operation;
  const Renderer                 *renderer = &self->renderer;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED =
      g_mutex_locker_new (&self->renderer_lock);
  GeglRectangle inside;
  DappleRect    rect;

  update_renderer (self);

  if (! renderer->plan)
    return *area;
  if (! gegl_rectangle_intersect (&inside, area, &renderer->layer.bounds))
    return inside;
  if (analyses (renderer->plan) && ! renderer->analysed)
    return renderer->layer.bounds;

  rect = dapple_rect_from_gegl (&inside);

  return dapple_rect_to_gegl (
      renderer->strips ?
          dapple_strips_prepare (
              renderer->strips,
              gegl_operation_get_source_node (operation, "input"), rect) :
          dapple_sheet_grow_for_blocks (renderer->sheet, rect));
}

/* What of the result a @change to the pixels of @layer can reach. */
static GeglRectangle
get_reach (const DapplePlan    *plan,
           const DappleSource  *layer,
           const GeglRectangle *change)
{
  g_autoptr (DappleSheet) sheet = sheet_new (plan, layer);
  GeglRectangle           reach;
  DappleRect              blocks;

  if (! gegl_rectangle_intersect (&reach, change, &layer->bounds))
    return *change;

  blocks = dapple_sheet_grow_for_blocks (sheet, dapple_rect_from_gegl (&reach));
  reach = analyses (plan) ? layer->bounds : dapple_rect_to_gegl (blocks);

  /* Error runs both ways along a row, and down to the end of the cell. */
  if (dapple_plan_get_reach (plan).rows_above)
    {
      reach = dapple_rect_to_gegl (dapple_sheet_grow_to_cells (sheet, blocks));
      reach.height -= blocks.y - reach.y;
      reach.y = blocks.y;
    }

  gegl_rectangle_bounding_box (&reach, &reach, change);

  return reach;
}

/* GEGL calls this for every change to the input, except during passthrough. */
static GeglRectangle
get_invalidated_by_change (GeglOperation       *operation,
                           const gchar *pad     G_GNUC_UNUSED,
                           const GeglRectangle *change)
{
  DappleOperation *self = (DappleOperation *) operation;
  GeglRectangle    reach;

  g_mutex_lock (&self->lock);
  reach = self->plan ? get_reach (self->plan, &self->layer, change) : *change;
  self->first_stale_row = MIN (self->first_stale_row, reach.y);
  g_mutex_unlock (&self->lock);

  return reach;
}

static void
notice_passthrough (DappleOperation *self)
{
  if (! gegl_node_get_passthrough (GEGL_OPERATION (self)->node))
    return;

  g_mutex_lock (&self->lock);
  self->first_stale_row = G_MININT;
  g_mutex_unlock (&self->lock);
}

static void
attach (GeglOperation *operation)
{
  GEGL_OPERATION_CLASS (dapple_operation_parent_class)->attach (operation);

  g_signal_connect_object (operation->node, "invalidated",
                           G_CALLBACK (notice_passthrough), operation,
                           G_CONNECT_SWAPPED);
}

static void
render (Renderer            *renderer,
        GeglBuffer          *input,
        GeglBuffer          *output,
        const GeglRectangle *area)
{
  DappleSource  source = renderer->layer;
  GeglRectangle inside;

  if (! gegl_rectangle_intersect (&inside, area, &source.bounds))
    return;

  source.pixels = input;

  if (analyses (renderer->plan) && ! renderer->analysed)
    {
      g_autoptr (DappleSurvey) survey = dapple_survey_new_for_sources (&source,
                                                                       1);

      renderer->analysed = dapple_survey_analyse (survey, renderer->plan);
    }

  if (renderer->strips)
    dapple_strips_render (renderer->strips, input, output, &inside);
  else
    dapple_render (renderer->analysed ? renderer->analysed : renderer->plan,
                   &source, output, &inside, NULL);
}

static gboolean
process (GeglOperation        *operation,
         GeglOperationContext *context,
         const gchar          *pad,
         const GeglRectangle  *area,
         gint level            G_GNUC_UNUSED)
{
  DappleOperation *self = (DappleOperation *) operation;
  GObject         *input = gegl_operation_context_get_object (context, "input");

  g_mutex_lock (&self->renderer_lock);
  if (self->renderer.plan)
    render (&self->renderer, GEGL_BUFFER (input),
            gegl_operation_context_get_target (context, pad), area);
  else
    gegl_operation_context_set_object (context, pad, input);
  g_mutex_unlock (&self->renderer_lock);

  return TRUE;
}

static void
finalize (GObject *object)
{
  DappleOperation *self = (DappleOperation *) object;

  renderer_clear (&self->renderer);
  g_clear_pointer (&self->plan, dapple_plan_unref);
  dapple_properties_clear (&self->properties);
  g_mutex_clear (&self->renderer_lock);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (dapple_operation_parent_class)->finalize (object);
}

static void
dapple_operation_init (DappleOperation *self)
{
  g_mutex_init (&self->lock);
  g_mutex_init (&self->renderer_lock);
  dapple_properties_init (&self->properties);
}

static void
dapple_operation_class_init (DappleOperationClass *klass)
{
  GObjectClass       *object_class = G_OBJECT_CLASS (klass);
  GeglOperationClass *operation_class = GEGL_OPERATION_CLASS (klass);

  /* Never add "op-version": GIMP discards an effect saved with another one. */
  const gchar *keys[][2] = {
    { "name", DAPPLE_OPERATION_NAME },
    { "title", _("Dapple on Canvas") },
    { "description", _("Dither to a palette") },
    { "categories", "artistic:dither" },
    { "position-dependent", "true" },
    { "gimp:menu-path", DAPPLE_MENU_PATH },
    { "gimp:menu-label", _("Dapple on Canvas...") },
  };

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;

  operation_class->attach = attach;
  operation_class->prepare = prepare;
  operation_class->get_required_for_output = get_required_for_output;
  operation_class->get_invalidated_by_change = get_invalidated_by_change;
  operation_class->process = process;

  dapple_properties_install (object_class);

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gegl_operation_class_set_key (operation_class, keys[i][0], keys[i][1]);
}
